# A simulated campaign in eight shards. Give it your image, a seed, and a claim that many pods can write to.
# Afterwards: ykchaos merge /results/SEED/* --known known.yaml --out merged
apiVersion: batch/v1
kind: Job
metadata:
  name: ykchaos-explore
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      # Bad input stays bad.
      - action: FailJob
        onExitCodes: {containerName: explore, operator: In, values: [2]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        fsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: explore
          image: ykchaos
          imagePullPolicy: IfNotPresent
          env:
            - {name: SEED, value: '1'}
          # Findings are for merge to judge, so status 1 completes the shard. An earlier try is moved out of merge's way.
          command:
            - sh
            - -c
            - |
              out=/results/$SEED/$JOB_COMPLETION_INDEX
              [ ! -e "$out" ] || mv "$out" "$$(mktemp -d /results/earlier-XXXXXX)"
              ykchaos explore --runs 10000000 --seed "$SEED" --shard "$JOB_COMPLETION_INDEX/8" --jobs 2 --out "$out" ||
                { status=$?; [ $status = 1 ] || exit $status; }
          resources:
            requests: {cpu: 2, memory: 256Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: ykchaos-results}
