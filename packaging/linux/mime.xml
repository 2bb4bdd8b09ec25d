<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dinalens">
    <comment>DinaLens project</comment>
    <comment xml:lang="zh_CN">DinaLens 项目</comment>
    <comment xml:lang="ja">DinaLens プロジェクト</comment>
    <icon name="io.github.dinalens.DinaLens"/>
    <glob pattern="*.dinalens"/>
  </mime-type>
</mime-info>
