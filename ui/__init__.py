"""What every lesson shares: settings, scenes, the lesson frame and the stage."""
