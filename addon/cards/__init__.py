"""Google's card JSON, which the sidebar and the workbench both show."""
