name: Budget

on: [push, pull_request]

jobs:
  budget:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
      # This checks the committed dist/. A build before it would hide that those files are stale or over budget.
      - run: npm run --silent check -- --markdown >> "$GITHUB_STEP_SUMMARY"
