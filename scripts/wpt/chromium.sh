#!/usr/bin/env bash
# Chromium, with its own accessible names and roles open to script, for driver.page.js.
exec chromium --enable-blink-features=ComputedAccessibilityInfo "$@"
