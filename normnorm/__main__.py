from normnorm.web.cli import main

main()
