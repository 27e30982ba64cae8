"""What outside CI says of commits."""
