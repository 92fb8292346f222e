"""The thin script that runs at Google, and the command that prepares it for a service."""
