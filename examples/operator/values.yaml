# Helm values for the YuniKorn chart. Only the queue text matters to ykchaos.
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
          properties: {priority.ofset: '-10'}
