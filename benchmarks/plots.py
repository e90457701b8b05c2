"""The look of the manual's plots."""

from pathlib import Path

import matplotlib.pyplot as plt

IMAGES = Path(__file__).parent.parent / "docs" / "images"
INK, RED, BLUE, GREEN = "#2b2a27", "#c2472f", "#2f6db0", "#3f8a4f"

plt.rcParams |= {"figure.figsize": (6.4, 3.4), "figure.dpi": 130, "figure.autolayout": True}
plt.rcParams |= {"axes.spines.top": False, "axes.spines.right": False}
