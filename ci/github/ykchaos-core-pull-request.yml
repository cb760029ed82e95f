# For .github/workflows/ of yunikorn-core. Fill in YKCHAOS_REPOSITORY below.
name: ykchaos

on: pull_request

permissions:
  contents: read

# These stand here because GitHub gives no repository variables to a pull request from a fork.
env:
  # Where ykchaos is, as owner/name.
  YKCHAOS_REPOSITORY: ''
  # The core runs only inside a shim. Both sides get this one, at the branch that the pull request is for.
  YKCHAOS_SHIM_REPOSITORY: apache/yunikorn-k8shim
  YKCHAOS_SHIM_REF: ${{ github.base_ref }}
  # The shim's command that builds the scheduler, and the path where it leaves it.
  YKCHAOS_BUILD: make scheduler
  YKCHAOS_BINARY: build/bin/yunikorn-scheduler
  # A file that declares the fixes of the base, such as base/ykchaos-profile.yaml, lets their scenarios be played too.
  YKCHAOS_PROFILE: yunikorn-1.9
  # With `changed` the check fails on any change of behaviour, and not only on a new violation.
  YKCHAOS_FAIL_ON: worse
  # A file of accepted findings, such as patched/ykchaos-known.yaml, lets a deliberate change pass.
  YKCHAOS_KNOWN: ykchaos/ci/known-findings.yaml

concurrency:
  group: ykchaos-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - if: env.YKCHAOS_REPOSITORY == ''
        run: echo "::error::Fill in YKCHAOS_REPOSITORY at the top of this workflow" && exit 1
      - uses: actions/checkout@v4
        with:
          path: patched
          fetch-depth: 2
          persist-credentials: false
      # GitHub checks out the merge of the pull request. Its first parent differs from it by the patch and nothing else.
      - name: Check out the base
        run: git -C patched worktree add --detach ../base 'HEAD^1'
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.YKCHAOS_SHIM_REPOSITORY }}
          ref: ${{ env.YKCHAOS_SHIM_REF }}
          path: shim
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.YKCHAOS_REPOSITORY }}
          path: ykchaos
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: shim/go.mod
          cache-dependency-path: '*/go.sum'
      - name: Build both schedulers
        run: |
          for side in patched base; do
            git -C shim worktree add --detach "../shim-$side"
            go -C "shim-$side" mod edit -replace "github.com/apache/yunikorn-core=../$side"
            go -C "shim-$side" mod tidy
            (cd "shim-$side" && bash -ec "$YKCHAOS_BUILD")
          done
      - name: Build ykchaos
        run: ykchaos/ci/build ykchaos
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Compare the patch with its base
        env:
          SEED: ${{ github.event.pull_request.number }}
        run: |
          exec ykchaos/build/ykchaos compare --seed "$SEED" --profile "$YKCHAOS_PROFILE" \
            --fail-on "$YKCHAOS_FAIL_ON" --known "$YKCHAOS_KNOWN" \
            --scheduler "shim-patched/$YKCHAOS_BINARY" --base "shim-base/$YKCHAOS_BINARY" --out results
      - if: always()
        run: cat results/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: ykchaos
          path: results
