module.exports = require('./dist/src/library');
