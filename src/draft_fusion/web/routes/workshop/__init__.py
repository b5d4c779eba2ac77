"""The Workshop page's routes. Their slow parts are jobs, in `jobs.workshop_work`."""
