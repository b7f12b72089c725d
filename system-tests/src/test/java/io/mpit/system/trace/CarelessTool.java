package io.mpit.system.trace;

import io.mpit.Tool;
import io.mpit.ToolContext;

/** A tool that closes the interface which it was only lent. */
public final class CarelessTool implements Tool {
    @Override
    public void onFinalize(ToolContext context) {
        if (context.rank() == 0) System.out.println("closing");
        context.mpit().close();
    }
}
