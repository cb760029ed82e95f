apiVersion: batch/v1
kind: Job
metadata:
  name: backfill
spec:
  parallelism: 8
  template:
    metadata:
      labels: {applicationId: backfill, queue: root.batch}
    spec:
      schedulerName: yunikorn
      restartPolicy: Never
      containers:
      - name: main
        image: backfill
        resources:
          limits: {cpu: 1, memory: 1Gi}
