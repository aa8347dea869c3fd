"""Values to pictures: boards, worksheets and plots."""
