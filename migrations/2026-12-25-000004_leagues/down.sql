DROP TABLE blocks, tournaments, members, groups;
