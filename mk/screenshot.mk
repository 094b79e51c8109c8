# make screenshot: redraws the README's picture of the report.
.PHONY: screenshot
screenshot: all venv
	$(BIN)/python scripts/screenshot.py $(SAYSO) docs/images/report.png
