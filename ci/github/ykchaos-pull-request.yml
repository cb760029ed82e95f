# For .github/workflows/ of a YuniKorn repository. Fill in YKCHAOS_REPOSITORY below.
name: ykchaos

on: pull_request

permissions:
  contents: read

# These stand here because GitHub gives no repository variables to a pull request from a fork.
env:
  # Where ykchaos is, as owner/name.
  YKCHAOS_REPOSITORY: ''
  # The command that builds the scheduler, and the path where it leaves it.
  YKCHAOS_BUILD: make scheduler
  YKCHAOS_BINARY: build/bin/yunikorn-scheduler
  # A file that declares the fixes of the base, such as base/ykchaos-profile.yaml, lets their scenarios be played too.
  YKCHAOS_PROFILE: yunikorn-1.9

concurrency:
  group: ykchaos-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - if: env.YKCHAOS_REPOSITORY == ''
        run: echo "::error::Fill in YKCHAOS_REPOSITORY at the top of this workflow" && exit 1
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
          repository: ${{ env.YKCHAOS_REPOSITORY }}
          path: ykchaos
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: patched/go.mod
          cache-dependency-path: patched/go.sum
      - name: Build both schedulers
        run: for side in patched base; do (cd "$side" && bash -ec "$YKCHAOS_BUILD"); done
      - name: Build ykchaos
        run: ykchaos/ci/build ykchaos
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Compare the patch with its base
        env:
          SEED: ${{ github.event.pull_request.number }}000
        run: |
          exec ykchaos/build/ykchaos compare --bundled --generate 300 --seed "$SEED" --profile "$YKCHAOS_PROFILE" \
            --scheduler "patched/$YKCHAOS_BINARY" --base "base/$YKCHAOS_BINARY" --out results
      - if: always()
        run: cat results/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: ykchaos
          path: results
