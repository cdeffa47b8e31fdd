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
      - run: npx kilogolf build
      - if: ${{ !cancelled() }}
        run: npx kilogolf check --size-only --markdown >> "$GITHUB_STEP_SUMMARY"
