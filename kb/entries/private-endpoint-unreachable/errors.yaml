- when:
    text:
      - .eks.amazonaws.com
      - dial tcp 10. | dial tcp 172.1 | dial tcp 172.2 | dial tcp 172.3 | dial tcp 192.168. | dial tcp 100.
      - ":443: i/o timeout | :443: connect: connection timed out | :443: connect: operation timed out"
  unless:
    text: failed calling webhook
  confidence: likely
  message: The cluster's endpoint is private, and this machine has no route to it or is not admitted by its security group. From module 19 public access is off by default.
  fix: Set endpoint_public_access = true with a CIDR list, or run inside the network and admit that range on port 443. Up to module 20 the input's name starts with cluster_.
