chicane_pytest(layers)
