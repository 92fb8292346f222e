"""What Tieout can be asked to do. `registry` lists it all."""
