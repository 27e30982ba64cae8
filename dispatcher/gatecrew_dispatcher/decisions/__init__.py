"""People's approvals and rejections."""
