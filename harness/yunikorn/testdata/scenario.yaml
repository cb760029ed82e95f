# The run of YuniKorn 1.9.0 that gave the replies beside this file. dump.json is /debug/fullstatedump and events.json
# is /ws/v1/events/batch, both taken at its end. The dump lacks the top-level keys that ykchaos does not read.
name: recorded
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b}
nodes:
- {name: node, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, foreign: true, node: node-0, cpu: 1}
- at: 0s
  submit: {name: job, queue: root.b, cpu: 1, gang: {minMember: 1, timeout: 10m, style: Soft}}
- at: 6s
  submit: {name: high, queue: root.a, cpu: 1}
faults:
- {point: pod.delete, pods: job-*, times: 1}
settle: 10s
