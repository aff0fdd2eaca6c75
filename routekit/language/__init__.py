"""All that routekit knows of English and Chinese."""
