"""The aiohttp server: the page, its WebSocket, the leaderboards, and the HTTP API of rooms."""
