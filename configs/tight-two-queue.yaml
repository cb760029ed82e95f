# Two queues on a cluster of 16 CPUs. `low` may fill it, and is guaranteed only a quarter, so a wave in `high` can get
# its own guarantee only by preempting. YuniKorn takes this file as it is, as queues.yaml in yunikorn-configs.
partitions:
- name: default
  queues:
  - name: root
    submitacl: '*'
    properties: {preemption.delay: 1s}
    queues:
    - name: low
      resources:
        guaranteed: {vcore: 4}
        max: {vcore: 16}
    - name: high
      resources:
        guaranteed: {vcore: 8}
        max: {vcore: 16}
