"""The service: routes, sign-in, store, jobs, the command line and the workbench."""
