description: With hot refresh off, a raised max has no effect.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {max: {vcore: 1}}}
settings: {service.enableConfigHotRefresh: 'false'}
nodes: [{name: node, cpu: 4, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: job, queue: root.a, count: 2, cpu: 1}}
- {at: 5s, reload: {queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}}}
