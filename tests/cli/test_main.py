def test_a_misspelt_command_gets_a_suggestion(routekit):
    done = routekit("rout", "hello")
    assert done.returncode == 2
    assert "Did you mean 'route'" in done.stderr
