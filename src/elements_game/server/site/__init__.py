"""What belongs to no feature: health, the server's facts, QR codes and the pages."""
