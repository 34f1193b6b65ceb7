"""The screens of the Lessons page. The host (host/lesson/) reads, keeps and shows what they ask for."""
