chicane_pytest(hosting)
