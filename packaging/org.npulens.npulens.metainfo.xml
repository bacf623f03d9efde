<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.npulens.npulens</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <name>NPU Lens</name>
  <summary>See where an Ascend NPU job spends its time</summary>
  <summary xml:lang="zh-CN">查看昇腾 NPU 任务的时间花在哪里</summary>
  <description>
    <p>Open a performance profile and see which operators cost the most, which line of Python launched them, which rank
      or link holds the cluster up, and what to change. Share the result as one HTML file.</p>
    <p xml:lang="zh-CN">打开性能数据，即可看到哪些算子最耗时、由哪一行 Python 代码下发、哪个 Rank 或链路拖慢了集群，以及应该怎么改。结果可以导出为单个 HTML 文件，发给同事查看。</p>
  </description>
  <launchable type="desktop-id">org.npulens.npulens.desktop</launchable>
  <provides>
    <binary>npulens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
