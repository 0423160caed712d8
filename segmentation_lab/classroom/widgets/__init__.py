"""The live widgets of JupyterLab: controls, and the explorer that connects them to panels."""
