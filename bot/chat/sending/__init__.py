"""Getting a reply to Discord, within its limits and despite its failures."""
