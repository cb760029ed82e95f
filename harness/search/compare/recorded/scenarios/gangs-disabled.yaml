description: With gang scheduling off, a Hard gang that is too large starts as far as it fits.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
settings: {service.disableGangScheduling: 'true'}
nodes: [{name: node, cpu: 2, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: job, queue: root.a, count: 3, cpu: 1, gang: {style: Hard, timeout: 5s}}}
