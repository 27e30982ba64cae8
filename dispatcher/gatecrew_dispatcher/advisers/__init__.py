"""Outside A2A agents that sit in the chart and answer consults."""
