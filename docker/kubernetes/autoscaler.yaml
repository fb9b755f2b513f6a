# Keeps places for 16 more rooms ready, with 2 to 50 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: chicane
spec:
  fleetName: chicane
  policy:
    type: Counter
    counter: { key: rooms, bufferSize: 16, minCapacity: 32, maxCapacity: 800 }
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 10 }
