# Another Application owns this queue. Here it is only read.
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: company
spec:
  deserved:
    cpu: "1000"
