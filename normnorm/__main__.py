from normnorm.cli import main

main()
