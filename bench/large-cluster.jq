# Scales harness/operator/audit/testdata/healthy-dump.json up to 5,000 full nodes, with 95,000 pods that run and 5,000 that wait.
# Each application has 50 pods, and those that wait each have another size. With --arg make pods it writes the pod list.
def size($pods; $vcore): {pods: $pods, vcore: ($pods * $vcore)};

(.applications[] | select(.applicationID == "backfill")) as $running_app
| (.applications[] | select(.applicationID == "more")) as $waiting_app
| .rmDiagnostics.cache as $cache
| [range(100000) | {
    name: "pod-\(.)", uid: "00000000-0000-4000-8000-\(100000000000 + .)", app: "app-\(. / 50 | floor)",
    node: (if . < 95000 then "node-\(. % 5000)" else null end),
    vcore: (if . < 95000 then 1000 else . / 50 | floor end)}] as $pods
| def entry: . as $pod
    | if .node then $running_app.allocations[0] + {nodeId: .node} else $waiting_app.requests[0] end
    | . + {allocationKey: $pod.uid, applicationId: $pod.app, resource: size(1; $pod.vcore)}
    | .allocationTags["kubernetes.io/meta/podName"] = $pod.name;
  def cached: . as $pod
    | if .node then $cache.pods["default/backfill-0"] + {nodeName: .node} else $cache.pods["default/more-0"] end
    | . + {name: $pod.name, uid: $pod.uid}
    | .annotations["yunikorn.apache.org/app-id"] = $pod.app
    | .containers[0].resources = {requests: {cpu: "\($pod.vcore)m"}};
  def by_name(f): map({key: "default/\(.name)", value: f}) | from_entries;
  {pods: 5000, vcore: ($pods[95000:] | map(.vcore) | add)} as $pending
| if $make == "pods" then
    {kind: "List", items: ($pods | map(cached | {metadata: {name, namespace, uid, creationTimestamp, annotations},
                                                 spec: {containers, nodeName, schedulerName, priority}, status}))}
  else
    .applications = ($pods | group_by(.app) | map({applicationID: .[0].app} as $id
        | if .[0].node then $running_app + $id + {allocations: map(entry), usedResource: size(50; 1000)}
          else $waiting_app + $id + {requests: map(entry), pendingResource: size(50; .[0].vcore)} end))
    | .nodes[0].nodesInfo = ($pods[:95000] | group_by(.node) | map({
        nodeID: .[0].node, schedulable: true, allocations: map(entry),
        capacity: {pods: 110, vcore: 19000}, allocated: size(19; 1000), available: {pods: 91}}))
    | (.queues[0], (.queues[0].children[] | select(.queuename == "root.batch")))
        += {allocatedResource: size(95000; 1000), pendingResource: $pending}
    | .rmDiagnostics.cache += {
        nodes: ([range(5000) | {key: "node-\(.)", value: $cache.nodes["node-0"]}] | from_entries),
        pods: ($pods | by_name(cached)), schedulingState: ($pods | by_name({uid, assignedNode: .node}))}
  end
