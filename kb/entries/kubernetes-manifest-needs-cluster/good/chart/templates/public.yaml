apiVersion: eks.amazonaws.com/v1
kind: IngressClassParams
metadata:
  name: public
spec:
  scheme: internet-facing
