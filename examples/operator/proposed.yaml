# values.yaml with a change that someone proposes: batch jobs are to be left alone.
yunikornDefaults:
  queues.yaml: |
    partitions:
    - name: default
      queues:
      - name: root
        submitacl: '*'
        properties: {preemption.delay: 5s}
        queues:
        - name: spark
          resources:
            guaranteed: {vcore: 4}
        - name: spark-prod
          resources:
            guaranteed: {vcore: 4}
        - name: batch
          properties: {preemption.policy: disabled}
