# Writes a scenario in which many pods wait: jq -n --arg shape SHAPE --argjson n N -f bench/backlog.jq
def leaf($name; $cpus): {name: $name, resources: {guaranteed: {vcore: $cpus}}};
def pods($at; $name; $queue; $count; $more):
  {at: "\($at)s", submit: ({name: $name, queue: "root.\($queue)", count: $count, cpu: 1} + $more)};
# Spreads the numbers from 0 up over 0 to $range - 1, in no order.
def scatter($range): (. * 7919 + 13) % $range;
def cluster($leaves; $nodes; $steps): {
  name: $shape,
  queues: {partitions: [{name: "default", queues: [
    {name: "root", submitacl: "*", properties: {"preemption.delay": "1s"}, queues: $leaves}]}]},
  nodes: [{name: "node", count: ($nodes | floor), cpu: 10, memory: "64Gi"}],
  steps: $steps};
def two_queues($nodes; $steps): cluster([{name: "low"}, leaf("high"; $n)]; $nodes; $steps);
def half_full_and($more): two_queues($n / 10; [pods(0; "low"; "low"; $n / 2; {}), pods(60; "late"; "low"; $n; $more)]);
def outranked($nodes; $askers):
  two_queues($nodes; [pods(0; "low"; "low"; $nodes * 10; {priority: 100}), pods(60; "high"; "high"; $askers; {})]);
def queue_name: "q\(1000 + .)";

if $shape == "selector" then half_full_and({selector: {pool: "gpu"}})
elif $shape == "too-large" then half_full_and({cpu: 11})
elif $shape == "draining" then
  two_queues(10; [range($n) | pods(0; "job\(.)"; "low"; 1; {duration: "\(60 + scatter(1141))s"})])
  + {settle: "\($n / 8 + 30 | floor)m"}
elif $shape == "outranked" then outranked($n / 10; $n)
elif $shape == "queues" then
  cluster([range($n) | leaf(queue_name; 5)]; $n / 2;
          [range($n) | if . < $n / 2 then pods(0; "a\(.)"; queue_name; 10; {}) else pods(100; "a\(.)"; queue_name; 3; {}) end])
elif $shape == "gangs" then
  two_queues(10; [range($n) | pods(.; "a\(.)"; "low"; 5; {duration: "60s", gang: {}})]) + {settle: "\(3 * $n + 120)s"}
elif $shape == "in-vain" then outranked($n; $n) + {settle: "24h"}
# 200 queues each get 40 jobs of 25 pods. The busier half of the day asks for more than the 10,000 CPUs.
elif $shape == "day" then
  cluster([range(200) | leaf(queue_name; 40)]; $n; [range(8000) as $job
    | (if $job < 6200 then 21600 + $job * 43200 / 6200 else ($job - 6200) * 43200 / 1800 | if . < 21600 then . else . + 43200 end end | floor) as $at
    | pods($at; "job\($job)"; $job | scatter(200) | queue_name; 25;
           {cpu: "\([500, 1000, 1000, 2000, 4000][$job % 5])m", memory: "\(1 + $job % 7)Gi",
            duration: "\(300 + ($job | scatter(3600)))s"})] | sort_by(.at[:-1] | tonumber))
# Pods of 50 sizes fill the nodes, and larger ones preempt, for which 1.9.0 takes too few victims.
elif $shape == "failure" then
  two_queues($n / 10; [range(50) | pods(0; "low\(.)"; "low"; $n / 50; {cpu: "\(950 + .)m"})]
                      + [pods(60; "high"; "high"; $n / 10; {cpu: 3})])
else error("no such shape") end
