# For .github/workflows/ of a YuniKorn repository. docs/maintainers.md names the variables that it takes.
name: ykchaos nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Shards that start on either side of midnight must still have one seed.
  date:
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.date.outputs.seed }}
    steps:
      - id: date
        run: echo "seed=$(date -u +%Y%m%d)" >>"$GITHUB_OUTPUT"

  shard:
    needs: date
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Build the scheduler
        env:
          BUILD: ${{ vars.YKCHAOS_BUILD }}
        run: bash -ec "$BUILD"
      - if: vars.YKCHAOS_BASE_REF != ''
        uses: actions/checkout@v4
        with:
          ref: ${{ vars.YKCHAOS_BASE_REF }}
          path: base
          persist-credentials: false
      - name: Build the base
        if: vars.YKCHAOS_BASE_REF != ''
        working-directory: base
        env:
          BUILD: ${{ vars.YKCHAOS_BUILD }}
        run: bash -ec "$BUILD"
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.YKCHAOS_REPOSITORY }}
          path: ykchaos
          persist-credentials: false
      # A cache is never replaced, so each night saves under a new key and starts from the latest.
      - uses: actions/cache/restore@v4
        id: corpus
        with:
          path: nightly/corpus
          key: ykchaos-corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ykchaos-corpus-${{ matrix.shard }}-
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Play the suite and a campaign
        env:
          BINARY: ${{ vars.YKCHAOS_BINARY }}
          BASE_REF: ${{ vars.YKCHAOS_BASE_REF }}
          PROFILE: ${{ vars.YKCHAOS_PROFILE || 'yunikorn-1.9' }}
          KNOWN: ${{ vars.YKCHAOS_KNOWN || 'ykchaos/ci/known-findings.yaml' }}
          SEED: ${{ needs.date.outputs.seed }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          exec ykchaos/ci/nightly --scheduler "$BINARY" --profile "$PROFILE" --known "$KNOWN" \
            ${BASE_REF:+--base "base/$BINARY"} --seed "$SEED" --shard "$SHARD" --out results
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: nightly/corpus
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: results

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.YKCHAOS_REPOSITORY }}
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: ci/build ykchaos
      - run: build/ykchaos merge shards/* --out results
      - if: always()
        run: cat results/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: ykchaos
          path: results
