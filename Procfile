web: python run.py serve --host 0.0.0.0
