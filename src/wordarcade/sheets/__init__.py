"""The shared leaderboard in Google Sheets. gspread is imported lazily, normally by the background thread."""
