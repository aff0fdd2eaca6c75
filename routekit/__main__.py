from routekit.cli.main import main

main()
