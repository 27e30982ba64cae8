from gatecrew_cli.main import main

main()
