chicane_pytest(fleet)
