<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.npulens.npulens</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <name>NPU Lens</name>
  <summary>See where an Ascend NPU job spends its time</summary>
  <summary xml:lang="zh-CN">查看昇腾 NPU 作业的时间花在哪里</summary>
  <description>
    <p>Open a performance profile and see how long a step takes and why: MFU, the top operators and the lines of Python
      that launched them, host-bound gaps, exposed communication, pipeline bubbles, stragglers and slow links. See what
      each fix would gain, and share the result as one HTML file.</p>
    <p xml:lang="zh-CN">打开性能数据，即可看到一个 Step 耗时多久、原因何在：算力利用率（MFU）、最耗时的算子及下发它们的 Python 代码行、Host 瓶颈、未掩盖通信、流水线气泡、慢卡和慢链路。还能查看每项修复的收益，并把结果导出为单个 HTML 文件发给同事。</p>
  </description>
  <launchable type="desktop-id">org.npulens.npulens.desktop</launchable>
  <provides>
    <binary>npulens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
