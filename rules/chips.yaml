version: 1

# The peaks against which kernels are measured. docs/rules.md says how to add a chip.
work:
  # Of one cube core. Only the 950 has the 8-bit and 4-bit floats.
  flops_per_cycle: {fp16: 8192, hf32: 4096, fp32: 2048, int8: 16384, fp8: 16384, int4: 32768, fp4: 32768}

  # One way, for the 910B and 910C. In a mesh, a group has one HCCS link for each other member on the host.
  link_gb_per_s: {hccs_per_peer: 28, hccs: 196, sio: 224, rdma: 25}

  # GPU kernels that multiply FLOAT as TF32, which is hf32 in this file.
  tf32_kernels: ["*tf32*", "*xf32*", "*tensorop_s1688*", "*_s1688gemm*", "Cijk_*_S_MX_*"]

  chips:
    # An NPU's peak is its cube cores times its clock times the FLOPs per cycle. The advertised figures add the vector
    # cores, which do no matrix work. A 910C has two dies, each a rank, and its entries (910_93..) are for one die.
    # Memory rates are less certain than the rest.
    910B1: {names: ["910_9391", "910_9392"], cores: 24, mhz: 1850, memory_gb_per_s: 1600}
    910B2: {names: ["910B2C", "910_9381", "910_9382"], cores: 24, mhz: 1800, memory_gb_per_s: 1600}
    910B3: {names: ["910_9372"], cores: 20, mhz: 1800, memory_gb_per_s: 1600}
    # CANN's platform files give these two 1500 MHz, but captures show 1650.
    910B4: {cores: 20, mhz: 1650, memory_gb_per_s: 800}
    910B4-1: {names: ["910_9362"], cores: 20, mhz: 1650, memory_gb_per_s: 1600}
    910A: {cores: 32, mhz: 1000, memory_gb_per_s: 1200}
    910ProA: {cores: 32, mhz: 1100, memory_gb_per_s: 1200}
    910PremiumA: {cores: 32, mhz: 1220, memory_gb_per_s: 1200}
    310P1: {cores: 10, mhz: 1060, memory_gb_per_s: 204}
    310P3: {cores: 8, mhz: 1060, memory_gb_per_s: 204}
    310B1: {cores: 1, mhz: 1224, memory_gb_per_s: 51}
    310B4: {cores: 1, mhz: 500, memory_gb_per_s: 51}
    # The 950 comes with 28, 32 or 36 cube cores. Its rate in plain FLOAT is not known.
    950PR-28:
      cores: 28
      mhz: 1650
      memory_gb_per_s: 1400
      flops_per_cycle: &ascend950 {fp16: 8192, hf32: 4096, int8: 16384, fp8: 16384, int4: 32768, fp4: 32768}
    950PR-32: {cores: 32, mhz: 1650, memory_gb_per_s: 1400, flops_per_cycle: *ascend950}
    950PR-36: {cores: 36, mhz: 1800, memory_gb_per_s: 1400, flops_per_cycle: *ascend950}
    950DT-28: {cores: 28, mhz: 1650, flops_per_cycle: *ascend950}
    950DT-32: {cores: 32, mhz: 1650, flops_per_cycle: *ascend950}
    950DT-36: {cores: 36, mhz: 1800, flops_per_cycle: *ascend950}

    # GPUs, at their makers' figures without sparsity. The names are those that a trace gives its device.
    V100: {names: ["*V100-SXM*"], tflops: {fp16: 125, fp32: 15.7, fp64: 7.8}, memory_gb_per_s: 900}
    A100-40GB:
      names: ["*A100*40GB*", "*A800*40GB*"]
      tflops: &ampere {fp16: 312, hf32: 156, fp32: 19.5, fp64: 19.5, int8: 624, int4: 1248}
      memory_gb_per_s: 1555
    A100-PCIe: {names: ["*A100 80GB PCIe", "*A800 80GB PCIe"], tflops: *ampere, memory_gb_per_s: 1935}
    A100: {names: ["*A100-SXM4-80GB", "*A800-SXM4-80GB", A800], tflops: *ampere, memory_gb_per_s: 2039}
    H100-PCIe:
      names: ["*H100 PCIe", "*H800 PCIe"]
      tflops: {fp16: 756, hf32: 378, fp32: 51, int8: 1513, fp8: 1513}
      memory_gb_per_s: 2000
    H100:
      names: ["*H100 80GB HBM3", "*H800"]
      tflops: &hopper {fp16: 989.4, hf32: 494.7, fp32: 67, int8: 1978.9, fp8: 1978.9}
      memory_gb_per_s: 3350
    H200: {names: ["NVIDIA H200"], tflops: *hopper, memory_gb_per_s: 4800}
    H20: {names: ["NVIDIA H20"], tflops: {fp16: 148, hf32: 74, fp32: 44, int8: 296, fp8: 296}, memory_gb_per_s: 4000}
    B200: {names: ["NVIDIA B200"], tflops: {fp16: 2250, hf32: 1100, int8: 4500, fp8: 4500, fp4: 9000}}
    MI300X:
      names: ["*MI300X*"]
      tflops: &cdna3 {fp16: 1307.4, hf32: 653.7, fp32: 163.4, fp64: 163.4, int8: 2614.9, fp8: 2614.9}
      memory_gb_per_s: 5300
    MI325X: {names: ["*MI325X*"], tflops: *cdna3, memory_gb_per_s: 6000}
