# For .github/workflows/ of a YuniKorn repository. docs/maintainers.md names the variables that it takes.
name: ykchaos

on: pull_request

permissions:
  contents: read

concurrency:
  group: ykchaos-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          path: patched
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.YKCHAOS_REPOSITORY }}
          path: ykchaos
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: patched/go.mod
          cache-dependency-path: patched/go.sum
      - name: Build both schedulers
        env:
          BUILD: ${{ vars.YKCHAOS_BUILD }}
        run: for side in patched base; do (cd "$side" && bash -ec "$BUILD"); done
      - name: Build ykchaos
        run: ykchaos/ci/build ykchaos && ykchaos/ci/install-live
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Compare the patch with its base
        env:
          BINARY: ${{ vars.YKCHAOS_BINARY }}
          SEED: ${{ github.event.pull_request.number }}000
        run: |
          exec ykchaos/build/ykchaos compare ykchaos/scenarios --generate 30 --seed "$SEED" \
            --scheduler "patched/$BINARY" --base "base/$BINARY" --out results
      - if: always()
        run: cat results/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: ykchaos
          path: results
