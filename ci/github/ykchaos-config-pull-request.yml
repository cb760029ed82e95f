# For .github/workflows/ of a repository that holds YuniKorn queue configs. Fill in the env below.
name: queue config

on: pull_request

permissions:
  contents: read

env:
  # Where ykchaos is, as owner/name.
  YKCHAOS_REPOSITORY: ''
  # The files that hold a queue config, as a git pathspec.
  YKCHAOS_CONFIGS: ':(glob)**/values.yaml'
  # A scenario of your workloads, whose figures are then shown for the old config and the new.
  YKCHAOS_SCENARIO: ''

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - if: env.YKCHAOS_REPOSITORY == ''
        run: echo "::error::Fill in YKCHAOS_REPOSITORY at the top of this workflow" && exit 1
      - uses: actions/checkout@v4
        with:
          path: configs
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.YKCHAOS_REPOSITORY }}
          path: ykchaos
          persist-credentials: false
      - name: Build ykchaos
        run: ykchaos/ci/build ykchaos
      # GitHub checks out the merge of the pull request. Its first parent differs from it by the change and nothing else.
      - name: Say who is hurt
        working-directory: configs
        run: |
          ykchaos=../ykchaos/build/ykchaos
          git worktree add --quiet --detach ../base 'HEAD^1'
          git diff -z --name-status --diff-filter=AMR 'HEAD^1' HEAD -- "$YKCHAOS_CONFIGS" >../changed
          status=0
          while IFS= read -r -d '' change && IFS= read -r -d '' old; do
            new=$old
            [[ $change != R* ]] || IFS= read -r -d '' new
            if [[ $change == A ]]; then
              "$ykchaos" check "./$new" || status=1
            else
              "$ykchaos" diff "../base/$old" "./$new" --markdown ${YKCHAOS_SCENARIO:+--scenario "$YKCHAOS_SCENARIO"} >../answer || status=1
              tee -a "$GITHUB_STEP_SUMMARY" <../answer
            fi
          done <../changed
          exit "$status"
