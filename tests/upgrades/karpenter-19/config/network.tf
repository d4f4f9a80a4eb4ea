locals {
  vpc_id     = "vpc-05d1c0ffee0000001"
  subnet_ids = ["subnet-05d1c0ffee000000a", "subnet-05d1c0ffee000000b"]
}
