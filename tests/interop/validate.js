// Prints the errors and warnings that Khronos's validator finds in each file.
const fs = require('fs');
const path = require('path');
const validator = require('gltf-validator');

(async () => {
    const reports = {};
    for (const file of process.argv.slice(2)) {
        const {issues} = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
        reports[path.basename(file)] = issues.messages.filter(message => message.severity <= 1);
    }
    console.log('REPORT' + JSON.stringify(reports));
})();
