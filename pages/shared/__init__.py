"""Settings, data and chart parts that several lessons have in common."""
